title:
  en: Parallel resizes the young generation as it goes
  zh: Parallel 在运行中调整新生代大小
about:
  en: It aims to spend at most 1% of the time collecting. Compare with -XX:-UseAdaptiveSizePolicy.
  zh: 它的目标是回收时间不超过 1%。可以与 -XX:-UseAdaptiveSizePolicy 对比。
flags: -Xms32m -Xmx512m -XX:+UseParallelGC
steps:
  - {cache: recent, slots: 20}
  - say:
      en: Collections come too often for that goal, so eden doubles. Watch the capacity in brackets.
      zh: 回收太频繁，达不到这个目标，于是 Eden 区成倍增长。注意括号里的容量。
  - repeat: 60
    steps:
      - {new: 200, count: 40000}
      - {new: 20K, into: recent}
