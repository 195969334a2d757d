inquest_add_part(store USES base text read cipher engines splits LINKS OpenSSL::Crypto)
