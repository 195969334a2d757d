inquest_add_part(warehouse USES base text read cipher engines join splits store LINKS CURL::libcurl)
