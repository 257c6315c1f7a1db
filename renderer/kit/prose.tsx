import { memo, type ReactNode, useState } from 'react';
import Markdown, { type Components } from 'react-markdown';
import { Button } from './controls.tsx';
import { plural } from './format.ts';
import { agentMarkdown, piecesOf, safeUrl } from './markdown.ts';
import styles from './prose.module.css';
import { Boundary } from './states.tsx';

/** Parsing is quadratic on some input, so a longer text is shown as it was written. */
const MARKDOWN_LIMIT = 6000;
const PIECE = 4000;

const Heading = ({ children }: { children?: ReactNode }) => (
  <p>
    <strong>{children}</strong>
  </p>
);

const COMPONENTS: Components = {
  a({ href = '', children }) {
    const url = safeUrl(href);
    if (url?.startsWith('#')) return <a href={url}>{children}</a>;
    if (!url) return [children, href && ` (${href})`];
    return (
      <a href={url} title={url} target="_blank" rel="noreferrer">
        {children}
      </a>
    );
  },
  img: ({ alt, src }) => `[image: ${[alt, src].filter(Boolean).join(', ')}]`,
  input: ({ checked }) => <input type="checkbox" checked={checked} disabled aria-label="Done" />,
  // The line break that follows it in the text is kept already.
  br: () => null,
  ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((level) => [`h${level}`, Heading])),
};
const PLUGINS = [agentMarkdown];
/** Links and images are judged in `COMPONENTS`, which shows a refused address as text. */
const asWritten = (url: string) => url;

/** What an agent wrote. It can hold no HTML and load nothing. `verbatim` shows the stored characters. */
export const Prose = memo(({ text, verbatim }: { text: string; verbatim?: boolean }) => {
  const plain = <Plain text={text} verbatim={verbatim} />;
  return (
    <div className={styles.prose}>
      {verbatim || text.length > MARKDOWN_LIMIT ? (
        plain
      ) : (
        <Boundary fallback={() => plain}>
          <Markdown remarkPlugins={PLUGINS} components={COMPONENTS} urlTransform={asWritten}>
            {text}
          </Markdown>
        </Boundary>
      )}
    </div>
  );
});

function Plain({ text, verbatim }: { text: string; verbatim: boolean | undefined }) {
  const [whole, setWhole] = useState(text.length <= MARKDOWN_LIMIT);
  const pieces = piecesOf(text, PIECE);
  return (
    <>
      <div className={styles.plain} data-verbatim={verbatim}>
        {(whole ? pieces : pieces.slice(0, 1)).map((piece, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: the pieces of one text never change places.
          <div key={index}>{piece}</div>
        ))}
      </div>
      {!whole && (
        <Button onClick={() => setWhole(true)}>{`Show all ${plural(text.length, 'character')}`}</Button>
      )}
    </>
  );
}
