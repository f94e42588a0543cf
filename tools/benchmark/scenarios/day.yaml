title: A day of a service that allocates 500 MB a second
flags: -Xms8g -Xmx8g
steps:
  - {rate: 500M/s, for: 24h, size: 100..400, lifetimes: {10ms: 95%, 2s: 4%, 30s: 1%}}
