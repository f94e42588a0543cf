title:
  en: G1 collects young regions
  zh: G1 回收新生代的 Region
about:
  en: The heap is a grid of regions. Eden is whichever of them G1 picks, as many as fit its pause goal.
  zh: 堆是由 Region 组成的网格。Eden 区就是 G1 挑出的那些 Region，数量由停顿目标决定。
flags: -Xms32m -Xmx32m -XX:+UseG1GC
steps:
  - {new: 100K, as: kept}
  - say:
      en: When eden's regions are full, their live objects are copied to a survivor region, and they are free again.
      zh: Eden 区的 Region 用完后，其中的存活对象被复制到 Survivor Region，这些 Region 又变回空闲。
  - {new: 200K, count: 80}
  - {check: kept, in: survivor}
