import { type ClientOptions, WebSocket } from 'ws';
import { SECOND } from '../clock.ts';

/** The socket for graphql-ws's client, which alone would wait for ever on a server that takes the call and says nothing. */
export class ClientSocket extends WebSocket {
  constructor(address: string, protocol?: string, options?: ClientOptions) {
    super(address, protocol, { handshakeTimeout: 10 * SECOND, ...options });
    // The client drops its own listener before it closes a socket, and an error that nobody hears ends the process.
    this.on('error', () => {});
  }
}
