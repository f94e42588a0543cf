title:
  en: Floating garbage
  zh: 浮动垃圾
about:
  en: What dies after the collector has marked it stays until the next cycle.
  zh: 被标记之后才死去的对象，要留到下一个周期才回收。
flags: -Xms40m -Xmx40m -Xmn10m -XX:+UseConcMarkSweepGC -XX:PretenureSizeThreshold=1m
  -XX:CMSInitiatingOccupancyFraction=50 -XX:+UseCMSInitiatingOccupancyOnly
steps:
  - {new: 8M, as: kept}
  - {new: 4M, as: early}
  - {new: 4M, as: late}
  - drop: early
  - {new: 500K, count: 6}
  - say:
      en: A cycle starts after two seconds. With 3 MB in eden it then waits in abortable preclean, with marking done.
      zh: 两秒后周期开始。Eden 区里有 3 MB，所以标记完成后它停在可中止的预清理阶段。
  - sleep: 3s
  - drop: late
  - sleep: 5s
  - say:
      en: The cycle is over. late was marked before it died, so it floats.
      zh: 周期结束了。late 在死去之前已被标记，于是成了浮动垃圾。
  - {check: early, is: gone}
  - {check: late, is: alive}
