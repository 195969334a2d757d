inquest_add_part(store USES base text read cipher engines join splits LINKS OpenSSL::Crypto)
