title:
  en: A cache whose entries are evicted at random
  zh: 随机淘汰条目的缓存
about: >-
  Entries live long enough to be promoted and then die one by one, so the old generation is full of scattered garbage,
  and old objects keep pointing to young ones.
flags: -Xms1g -Xmx1g
steps:
  - {cache: entries, slots: 20000, evict: random}
  - for: 20m
    extendable: true
    steps:
      - {new: 2K..30K, count: 150, into: entries}
      - {rate: 60M/s, for: 1s, lifetimes: {10ms: 99%, 1s: 1%}}
