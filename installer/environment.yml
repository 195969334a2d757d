# Builds the whole product with Apache Arrow, so that it also reads Parquet and ORC:
#   micromamba create -f installer/environment.yml && micromamba activate inquest
# Then installer/run.sh and tests/run.sh work as usual.
name: inquest
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake >=3.25
  - ninja
  - pkg-config
  - cli11
  - cmark-gfm
  - cpp-expected
  - expat
  - fmt
  - icu
  - isa-l
  - libarrow
  - libboost-devel >=1.81
  - libcurl
  - libgl-devel
  - libparquet
  - librsvg
  - libsqlite
  - libzip
  - nlohmann_json
  - openssl >=3
  - qt6-main >=6.4
  - re2
  - simdjson
  - xxhash
  - zlib
