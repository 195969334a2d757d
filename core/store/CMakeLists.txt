inquest_add_part(store USES base text read cipher engines join LINKS OpenSSL::Crypto)
