title: Batches of documents, each a chain of paragraphs, that are read once and cleared
flags: -Xms128m -Xmx128m
seed: 23
classes:
  Document: {first: ref, title: ref}
  Paragraph: {next: ref, text: ref, style: int}
steps:
  - list: batch
  - repeat: 80
    steps:
      - repeat: 5000
        steps:
          - {new: Document, as: document}
          - {new: "char[5..60]", as: document.title}
          - repeat: 6
            steps:
              - {new: Paragraph, as: paragraph}
              - {new: 40..400, as: paragraph.text}
              - {set: paragraph.next, to: document.first}
              - {set: document.first, to: paragraph}
          - {add: document, into: batch}
      - {set: sample, to: "batch[random]"}
      - clear: batch
