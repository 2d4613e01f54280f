// Loaded into a server that is being measured. On SIGUSR2 it prints the CPU time and the memory that it has used.
process.on('SIGUSR2', () => {
  const { user, system } = process.cpuUsage();
  globalThis.gc();
  // The second pass frees the buffers that the first found unreachable.
  globalThis.gc();
  const { heapUsed, external, rss } = process.memoryUsage();
  const [live, resident] = [heapUsed + external, rss].map((bytes) => bytes / 2 ** 20);
  console.log(`probe ${JSON.stringify({ cpuMs: (user + system) / 1000, live, resident })}`);
});
