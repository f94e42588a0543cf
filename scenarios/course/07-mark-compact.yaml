title:
  en: Mark-compact slides the live objects together
  zh: 标记-整理把存活对象挪到一起
about:
  en: The same program as mark-sweep. Here the large array fits.
  zh: 程序与 mark-sweep 一课相同，但这里大数组放得下。
collector: mark-compact
flags: -Xmx2m
steps:
  - {new: 400K, as: a}
  - {new: 400K, as: b}
  - {new: 400K, as: c}
  - {new: 400K, as: d}
  - drop: [a, c]
  - say:
      en: The array does not fit above d. The collector moves b and d down, and then it does.
      zh: 数组在 d 的上方放不下。收集器把 b 和 d 往下挪之后，就放得下了。
  - {new: 700K, as: large}
  - {check: a, is: gone}
  - {check: large, is: alive}
