// Kept to syntax that old versions of Node can read, since they are the ones who must see this.
export function checkNode(version) {
  const [major, minor] = version.split('.').map(Number);
  if (major > 20 || (major === 20 && minor >= 19)) return;
  console.error(
    `setpoint: Node 20.19 or newer is needed, and this is ${version}. Get it from https://nodejs.org.`,
  );
  process.exit(1);
}
