title:
  en: A service under an even load
  zh: 负载平稳的服务
about: Enough is promoted that the old generation is collected now and then. It is the default of gcsim generate.
flags: -Xms256m -Xmx256m
steps:
  - repeat: 1
    extendable: true
    steps:
      - {rate: 120M/s, for: 10m, lifetimes: {1ms: 98%, 30s: 2%}}
