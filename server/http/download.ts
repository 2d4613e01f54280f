/** A file to save. Its name may be a user's text: it reaches the header only as plain ASCII, or percent-encoded. */
export function download(name: string, type: string, body: BodyInit): Response {
  const safe = name.replace(/[\p{C}"*/:<>?\\|]+/gu, '-').replace(/^[.\s-]+/, '');
  const ascii = safe.replace(/[^\w. -]/g, '_');
  const encoded = encodeURIComponent(safe).replace(/['()]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  return new Response(body, {
    headers: {
      'content-type': `${type}; charset=utf-8`,
      'content-disposition': `attachment; filename="${ascii}"; filename*=UTF-8''${encoded}`,
      'cache-control': 'private, no-store',
    },
  });
}
