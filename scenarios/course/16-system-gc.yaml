title:
  en: System.gc() is a full collection, and under Parallel a young one first
  zh: System.gc() 是一次 Full GC；Parallel 还会先做一次新生代回收
about:
  en: Try -XX:+DisableExplicitGC, -XX:-ScavengeBeforeFullGC, or G1 with -XX:+ExplicitGCInvokesConcurrent.
  zh: 可以试试 -XX:+DisableExplicitGC、-XX:-ScavengeBeforeFullGC，或者 G1 加 -XX:+ExplicitGCInvokesConcurrent。
flags: -Xms40m -Xmx40m -XX:+UseParallelGC
steps:
  - {new: 500K, as: kept}
  - {new: 2M, as: dropped}
  - drop: dropped
  - say:
      en: The heap is nearly empty, but the program asks. All that survives ends up old, whatever its age.
      zh: 堆几乎是空的，但程序主动要求回收。存活对象不论年龄，全部进入老年代。
  - gc
  - {check: kept, in: old}
  - {check: dropped, is: gone}
