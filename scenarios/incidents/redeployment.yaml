title:
  en: Loaded classes fill Metaspace, and the OutOfMemoryError is caught
  zh: 加载的类占满元空间，OutOfMemoryError 被捕获
flags: -Xms256m -Xmx256m -XX:MaxMetaspaceSize=48m
steps:
  - repeat: 1
    extendable: true
    steps:
      - {rate: 40M/s, for: 5s, lifetimes: {10ms: 95%, 4s: 5%}}
      - try:
          - scope:
              - list: loaders
              - {repeat: 16, steps: [{load-classes: 100, size: 40K, into: loaders}]}
        catch:
          - sleep: 100ms
