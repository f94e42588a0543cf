title:
  en: Concurrent mode failure
  zh: 并发模式失败
about:
  en: >-
    The old generation fills before the cycle has finished. A lower CMSInitiatingOccupancyFraction starts cycles
    earlier.
  zh: 周期还没结束，老年代就满了。调低 CMSInitiatingOccupancyFraction 可以让周期更早开始。
flags: -Xms40m -Xmx40m -Xmn10m -XX:+UseConcMarkSweepGC -XX:PretenureSizeThreshold=1m
  -XX:CMSInitiatingOccupancyFraction=50 -XX:+UseCMSInitiatingOccupancyOnly
steps:
  - {new: 12M, as: kept}
  - {new: 12M, as: garbage}
  - drop: garbage
  - {new: 500K, count: 6}
  - sleep: 3s
  - say:
      en: >-
        A cycle is under way, but has swept nothing yet. The program needs the room now, so one thread collects the
        whole heap.
      zh: 周期正在进行，但还没有清除任何对象。程序现在就需要空间，于是由单个线程回收整个堆。
  - {new: 12M, as: next}
  - {check: garbage, is: gone}
