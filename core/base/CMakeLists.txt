inquest_add_part(base
    LINKS fmt::fmt nlohmann_json::nlohmann_json tl::expected Boost::headers SQLite::SQLite3 Threads::Threads)
