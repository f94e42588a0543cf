title:
  en: Reading a line of the log
  zh: 读懂一行日志
about:
  en: Thirty-three short-lived arrays cause one young collection. gcsim explain labels each field of its line.
  zh: 三十三个短命数组引发一次新生代回收。gcsim explain 会标注这行日志的每个字段。
flags: -Xms20m -Xmx20m -Xmn10m -XX:SurvivorRatio=8 -XX:+UseSerialGC -XX:+PrintGCDetails -XX:+PrintGCTimeStamps
steps:
  - {new: 256K, as: first}
  - drop: first
  - say:
      en: Eden holds 8192K. The line will show young before and after, and in brackets eden plus one survivor space.
      zh: Eden 区有 8192K。日志会给出新生代回收前后的用量，括号里是 Eden 区加一个 Survivor 区的容量。
  - {new: 256K, count: 32}
  - say:
      en: What is left after the collection is the JVM's own objects.
      zh: 回收之后剩下的，是 JVM 自己的对象。
  - {check: first, is: gone}
