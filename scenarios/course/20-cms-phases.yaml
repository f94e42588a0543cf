title:
  en: The phases of a CMS cycle
  zh: CMS 周期的各个阶段
about:
  en: Two short pauses, initial mark and remark. Marking and sweeping run beside the program.
  zh: 只有初始标记和重新标记两次短暂停顿，标记和清除都与程序并发进行。
flags: -Xms40m -Xmx40m -Xmn10m -XX:+UseConcMarkSweepGC -XX:PretenureSizeThreshold=1m
  -XX:CMSInitiatingOccupancyFraction=50 -XX:+UseCMSInitiatingOccupancyOnly
steps:
  - {new: 4M, as: a}
  - {new: 4M, as: b}
  - {new: 4M, as: c}
  - {new: 4M, as: d}
  - drop: [a, c]
  - say:
      en: The old generation is over half full. The CMS thread looks every two seconds, and starts a cycle.
      zh: 老年代已用超过一半。CMS 线程每两秒检查一次，随即启动一个周期。
  - sleep: 3s
  - say:
      en: The sweep freed a and c where they lay. Nothing has moved.
      zh: 清除阶段就地释放了 a 和 c，没有任何对象被移动。
  - {check: a, is: gone}
  - {check: b, in: old}
