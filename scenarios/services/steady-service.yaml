title:
  en: A service under an even load
  zh: 负载平稳的服务
about: Enough is promoted that the old generation is collected now and then. It is the default of gcsim generate.
flags: -Xms128m -Xmx128m
steps:
  - repeat: 1
    extendable: true
    steps:
      - {rate: 60M/s, for: 10m, lifetimes: {0ms: 98%, 15s: 2%}}
