import { render } from 'preact';
import { startSession } from './graph/session.ts';
import { App } from './shell/app.tsx';

const root = document.getElementById('app') as HTMLElement;
root.replaceChildren();
startSession();
render(<App />, root);
