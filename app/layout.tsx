import type { Metadata } from 'next';
import { cookies } from 'next/headers';
import type { ReactNode } from 'react';
import { AccountMenu } from '@/components/account/account-menu';
import { SiteHeader } from '@/components/shell/site-header';
import { parseTheme, THEME_COOKIE } from '@/components/shell/theme';
import { ConfirmHost } from '@/components/ui/confirm';
import { Toaster } from '@/components/ui/toast';
import { currentViewer } from '@/server/auth/viewer';
import './globals.css';

export const metadata: Metadata = {
  title: { default: 'Setpoint: see how Kubernetes controllers think', template: '%s · Setpoint' },
  description:
    'Animated lessons on ReplicaSets, DaemonSets and StatefulSets, on a simulated cluster that gives the reason for every decision.',
};

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const [viewer, jar] = await Promise.all([currentViewer(), cookies()]);
  return (
    <html lang="en" data-theme={parseTheme(jar.get(THEME_COOKIE)?.value)}>
      <body className="flex min-h-dvh flex-col">
        <SiteHeader account={<AccountMenu viewer={viewer} />} />
        <main id="content" tabIndex={-1} className="min-w-0 flex-1 outline-none">
          {children}
        </main>
        <Toaster />
        <ConfirmHost />
      </body>
    </html>
  );
}
