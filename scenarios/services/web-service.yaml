title:
  en: A web service through one day, quiet at night and busy by day
  zh: 一个 Web 服务的一天：夜间空闲，白天繁忙
about: Most objects die with their request. A few wait for a slow back end, and sessions last for half an hour.
flags: -Xms2g -Xmx2g
steps:
  - list: configuration
  - {new: 100K, count: 1000, into: configuration}
  - repeat: 1
    extendable: true
    steps:
      - say: {en: Night., zh: 夜间。}
      - rate: 4M/s
        for: 6h
        lifetimes: &requests {20ms: 95%, 2s: 4.5%, 30s: 0.3%, 30m: 0.2%}
      - say: {en: The morning's traffic builds up., zh: 上午的流量逐渐上升。}
      - {rate: 4M/s, to: 60M/s, for: 4h, lifetimes: *requests}
      - {rate: 60M/s, to: 40M/s, for: 4h, lifetimes: *requests}
      - say: {en: The evening peak is coming., zh: 晚高峰即将到来。}
      - {rate: 40M/s, to: 80M/s, for: 6h, lifetimes: *requests}
      - {rate: 80M/s, to: 4M/s, for: 4h, lifetimes: *requests}
