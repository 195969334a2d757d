inquest_add_part(samples USES store)
