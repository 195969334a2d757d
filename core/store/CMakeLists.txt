inquest_add_part(store USES base LINKS OpenSSL::Crypto)
