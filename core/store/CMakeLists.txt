inquest_add_part(store USES base read splits LINKS OpenSSL::Crypto)
