title:
  en: Mark-sweep leaves holes
  zh: 标记-清除会留下碎片
about:
  en: Nothing moves, so the free memory ends up in pieces.
  zh: 对象不移动，所以空闲内存变得零碎。
collector: mark-sweep
flags: -Xmx2m
steps:
  - {new: 400K, as: a}
  - {new: 400K, as: b}
  - {new: 400K, as: c}
  - {new: 400K, as: d}
  - drop: [a, c]
  - gc
  - say:
      en: Over 1200K is free now, in three holes. None of them holds 700K.
      zh: 现在空闲内存超过 1200K，却分成三块，哪一块都放不下 700K。
  - try:
      - {new: 700K, as: large}
    catch:
      - print: no hole is large enough
  - {check: a, is: gone}
