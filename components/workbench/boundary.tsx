'use client';

import { Component, type ReactNode } from 'react';
import { Button } from '../ui/button';
import { EmptyState } from '../ui/empty-state';

/** A history may come from anyone. If one of its moments cannot be drawn, the rest of the page goes on working. */
export class Boundary extends Component<{ children: ReactNode }, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true };
  }

  override render(): ReactNode {
    if (!this.state.failed) return this.props.children;
    return (
      <EmptyState
        title="This moment cannot be drawn"
        className="h-full justify-center"
        action={<Button onClick={() => this.setState({ failed: false })}>Try again</Button>}
      >
        Nothing is lost. Choose another moment under History, then try again.
      </EmptyState>
    );
  }
}
