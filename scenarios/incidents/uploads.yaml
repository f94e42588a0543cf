title:
  en: Uploads arrive in arrays of several megabytes
  zh: 上传的数据以数兆字节的数组到达
flags: -Xms256m -Xmx256m
steps:
  - repeat: 1
    extendable: true
    steps:
      - {rate: 40M/s, for: 5s, lifetimes: {10ms: 95%, 4s: 5%}}
      - {rate: 100M/s, for: 4s, size: 2M..6M, lifetimes: {20ms: 100%}}
