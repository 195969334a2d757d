inquest_add_part(samples USES join store)
