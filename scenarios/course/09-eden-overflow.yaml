title:
  en: Survivors that do not fit in to-space go straight to the old generation
  zh: To 区放不下的存活对象直接进入老年代
about:
  en: Objects are born in eden. When it is full, a young collection empties it.
  zh: 对象在 Eden 区出生。Eden 区满了，就由一次新生代回收把它清空。
flags: -Xms20m -Xmx20m -Xmn10m -XX:SurvivorRatio=8 -XX:+UseSerialGC
steps:
  - {new: 2M, as: a}
  - {new: 2M, as: b}
  - {new: 2M, as: c}
  - say:
      en: Eden has no room for 4 MB, and none of the three arrays fits in a survivor space.
      zh: Eden 区放不下 4 MB，而三个数组没有一个放得进 Survivor 区。
  - {new: 4M, as: d}
  - {check: a, in: old}
  - {check: d, in: eden}
