import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './app.tsx';
import { followAddress } from './model/place.ts';
import { listenForStatus } from './model/server-status.ts';
import { keepStudioLoaded } from './model/studio.ts';
import './styles/base.css';
import './styles/parts.css';
import './styles/studio.css';
import './styles/script.css';
import './styles/timeline.css';
import './styles/live.css';
import './styles/narrow.css';

followAddress();
listenForStatus();
keepStudioLoaded();
createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
