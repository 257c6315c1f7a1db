/** A place in the control room: `#/<view>/<id>?<params>`. */
export interface Route {
  view: string;
  id: string | null;
  params: Record<string, string | undefined>;
}

export function parseRoute(hash: string): Route {
  const [, view = '', id = '', query = ''] = /^#?\/?([^/?]*)\/?([^?]*)\??(.*)$/s.exec(hash) ?? [];
  return { view, id: decoded(id) || null, params: Object.fromEntries(new URLSearchParams(query)) };
}

/** Empty parameters are left out. */
export function hrefOf(view: string, id?: string | null, params: Route['params'] = {}): string {
  const given = Object.entries(params).flatMap(([name, value]) => (value ? [[name, value]] : []));
  const query = new URLSearchParams(given).toString();
  return `#/${view}${id ? `/${encodeURIComponent(id)}` : ''}${query && `?${query}`}`;
}

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}
