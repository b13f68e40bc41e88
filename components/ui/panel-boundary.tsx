"use client";

import { Component, Suspense, type ReactNode } from "react";
import { visible } from "@/lib/trace/visible";
import { Button } from "./button";
import { Notice } from "./notice";

interface PanelBoundaryProps {
  /** The subject of "… stopped working". */
  readonly name: string;
  /** When this changes, a panel that failed is tried again. */
  readonly resetKey?: unknown;
  /** For a detail too small to hold a message, such as a count: it just goes away. */
  readonly silent?: boolean;
  readonly children: ReactNode;
}

/** Keeps an error, or the wait for code that loads on demand, inside one panel. */
export class PanelBoundary extends Component<PanelBoundaryProps, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error };
  }

  override componentDidUpdate(previous: PanelBoundaryProps): void {
    if (this.state.error && previous.resetKey !== this.props.resetKey) this.setState({ error: undefined });
  }

  override render(): ReactNode {
    const { error } = this.state;
    if (!error) return <Suspense>{this.props.children}</Suspense>;
    if (this.props.silent) return null;
    return (
      <Notice
        kind="error"
        actions={
          <Button small onClick={() => location.reload()}>
            Reload
          </Button>
        }
      >
        {this.props.name} stopped working. Your policy is not affected.
        <span className="text-muted block text-xs">{visible(error.message)}</span>
      </Notice>
    );
  }
}
