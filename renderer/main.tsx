import './kit/tokens.css';
import './kit/base.css';
import { createRoot } from 'react-dom/client';
import { followHost } from './host/events.ts';
import { followTheme } from './host/preferences.ts';
import { pressKey } from './kit/keys.ts';
import { App } from './shell/app.tsx';

followTheme();
followHost(pressKey);
createRoot(document.getElementById('root') ?? document.body).render(<App />);
