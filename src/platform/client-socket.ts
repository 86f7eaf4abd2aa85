import { WebSocket } from 'ws';
import { SECOND } from './clock.ts';

/** The socket for graphql-ws's client, which alone would wait for ever on a server that takes the call and says nothing. */
export class ClientSocket extends WebSocket {
  constructor(address: string, protocol?: string) {
    super(address, protocol, { handshakeTimeout: 10 * SECOND });
    // The client drops its own listener before it closes a socket, and an error that nobody hears ends the process.
    this.on('error', () => {});
  }
}
