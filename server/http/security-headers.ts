import { randomBytes } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { settings } from '../settings';

const POLICY = 'content-security-policy';

export function setSecurityHeaders(response: ServerResponse): void {
  response.setHeader(POLICY, "default-src 'none'; frame-ancestors 'none'");
  response.setHeader('x-content-type-options', 'nosniff');
  response.setHeader('x-frame-options', 'DENY');
  // Share links, join codes and reset tokens are in addresses, which must not leave the site.
  response.setHeader('referrer-policy', 'same-origin');
  response.setHeader('cross-origin-resource-policy', 'same-origin');
  response.setHeader('permissions-policy', 'camera=(), microphone=(), geolocation=()');
  if (settings().https) {
    response.setHeader('strict-transport-security', 'max-age=31536000');
  }
}

/** Only scripts that carry this response's nonce run. Next reads it from the request, and puts it on its own. */
export function setPagePolicy(request: IncomingMessage, response: ServerResponse): void {
  const nonce = randomBytes(16).toString('base64');
  const forDebugging = process.env.NODE_ENV === 'development' ? " 'unsafe-eval'" : '';
  const policy = [
    "default-src 'self'",
    `script-src 'self' 'nonce-${nonce}' 'strict-dynamic'${forDebugging}`,
    // The stage places things with style attributes, and the editor writes its own style sheet.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data: blob:",
    "font-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join('; ');
  request.headers[POLICY] = policy;
  response.setHeader(POLICY, policy);
}
