inquest_add_part(cipher USES text LINKS OpenSSL::Crypto)
