// `CHROMIUM` comes from scripts/lib/tools.sh. Without it, Playwright uses its own download.
export const launchOptions = {
  executablePath: process.env.CHROMIUM || undefined,
  args: ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"],
};
