title:
  en: PretenureSizeThreshold applies only outside the TLAB
  zh: PretenureSizeThreshold 只对 TLAB 之外的分配起作用
about:
  en: Parallel, G1 and ZGC ignore this flag altogether.
  zh: Parallel、G1 和 ZGC 完全忽略这个参数。
flags: -Xms20m -Xmx20m -Xmn10m -XX:SurvivorRatio=8 -XX:+UseSerialGC -XX:PretenureSizeThreshold=10000
steps:
  - say:
      en: 4 MB is above the threshold and fits no TLAB, so it goes to the old generation with no collection.
      zh: 4 MB 超过阈值，也放不进 TLAB，所以不经回收就直接进入老年代。
  - {new: 4M, as: large}
  - {check: large, in: old}
  - say:
      en: 20K is above the threshold too. But the thread's TLAB has room, and the threshold is never looked at.
      zh: 20K 同样超过阈值。但线程的 TLAB 还有空间，JVM 根本不会去看阈值。
  - {new: 20K, as: small}
  - {check: small, in: eden}
