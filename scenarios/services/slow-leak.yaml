title:
  en: A service that leaks a little with each request
  zh: 每个请求都泄漏一点内存的服务
about: >-
  The heap after each collection creeps upwards. This run stops after two hours, while the service still works. With
  --until 4h it goes on to back-to-back full collections and an OutOfMemoryError.
flags: -Xms512m -Xmx512m
steps:
  - for: 2h
    extendable: true
    steps:
      - {rate: 40M/s, for: 10m, lifetimes: {10ms: 97%, 1s: 2.7%, 2m: 0.2%, forever: 0.1%}}
