"""The throwaway wiki and its sample content, for `./run demo`, tests and benchmarks. Not shipped."""
