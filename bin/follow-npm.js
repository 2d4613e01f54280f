// npm runs a command through a shell, and passes SIGTERM on to that shell alone. Debian's then exits and
// leaves us running, port and all. So under npm, the end of the parent counts as the signal.
if (/^("?setpoint|node scripts\/launch)[^&]*$/.test(process.env.npm_lifecycle_script || '')) {
  const parent = process.ppid;
  const watch = setInterval(() => {
    if (process.ppid === parent) return;
    clearInterval(watch);
    process.kill(process.pid, 'SIGTERM');
  }, 100).unref();
}
