title:
  en: Each redeployment leaks its class loader
  zh: 每次重新部署都泄漏一个类加载器
about: >-
  A forgotten listener keeps every old loader alive, and with it all its classes. The heap looks healthy while Metaspace
  grows. With --until 1h the run ends in "OutOfMemoryError: Metaspace".
flags: -Xms256m -Xmx256m -XX:MaxMetaspaceSize=256m
steps:
  - list: listeners
  - repeat: 20
    extendable: true
    steps:
      - say: {en: The application is deployed again., zh: 应用再次部署。}
      - {load-classes: 2000, size: 4K, as: application}
      - {add: application, into: listeners}
      - {rate: 20M/s, for: 1m, lifetimes: {10ms: 98%, 5s: 2%}}
