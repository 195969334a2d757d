inquest_add_part(store USES base read LINKS OpenSSL::Crypto)
