import { expect, it } from 'vitest';
import { startLab } from '../support/lab.ts';

async function expectAnswers(answers) {
  const lab = await startLab({ only: ['ha', 'uptime', 'docker', 'prometheus', 'jellyfin'] });
  await lab.data('{ attention { summary } }');
  for (const [question, answer] of Object.entries(answers))
    expect.soft((await lab.ask(question)).text, question).toMatch(answer);
}

it('tells how big a thing is from how much of it is used', () =>
  expectAnswers({
    'has proxmox got more memory than the pi': /^No\. proxmox is fitted with 16 GiB/,
    'does proxmox use more memory than the pi': /^Yes\./,
    'what is the total memory of all machines': /^48 GiB/,
    'is the nas root disk smaller than the pi disk': /^No\./,
    'is the tank as large as the pi disk': /^Yes\./,
    'which drive uses the least space': /^Root disk on pi.* 9 GB/,
    'which drive is the least full': /^Root disk on nas is 28.8%/,
    'is the bedroom smaller than the office': /no size readings/,
    'what is the largest room': /no size readings/,
    'is there space for a 40 GB backup on the pi': /^No\. Root disk on pi/,
  }));

it('does not take a service that is up for one that is in use', () =>
  expectAnswers({
    'is somebody watching plex': /does not report whether it is in use/,
    'how many people are using nextcloud': /does not report whether it is in use/,
    'is plex busy': /does not report whether it is in use/,
    'is nextcloud up to date': /does not report whether it is up to date/,
    'is somebody watching jellyfin': /^On Jellyfin/,
    'is plex down for everybody': /^No\. Plex is up/,
  }));

it('compares what was asked, or says that it cannot', () =>
  expectAnswers({
    'are jellyfin and plex on the same machine': /^Yes\..* on nas/,
    'is jellyfin on a different host than plex': /^No\./,
    'is proxmox on the same host as the router': /does not report its host/,
    'is the nas slower than the pi': /^I can't tell/,
    'which machine is the quickest': /^I can't tell/,
    'is the office about as warm as the bedroom': /did not understand "about"/,
    'which room is the second coldest': /did not understand "second"/,
    'what is the shortest day': /^(?![\s\S]*has been for)/,
    'which service has been down the longest': /^Jellyfin is down/,
  }));

it('holds both halves of "neither … nor" to the same thing', () =>
  expectAnswers({
    'how many lights are neither off nor on': /^0 of 7 lights are neither off nor on/,
    'tell me if any service is neither up nor down': /^No services are neither/,
    'which services are neither down nor up': /^No services/,
  }));

it('names the host that a thing runs on', () =>
  expectAnswers({
    'which host is plex on': /^plex is running, on nas/i,
    'which machine runs plex': /^plex is running, on nas/i,
    'which machine is using the most memory': /^proxmox/,
  }));

it('takes "everything" for the whole house, and gives no figure for "everything else"', () =>
  expectAnswers({
    'how much power is everything using': /^Mains Power is \d+ W/,
    'how much power is everything else using': /^(?![\s\S]*\d W)/,
    'how much power are the others using': /^(?![\s\S]*\d W)/,
  }));

it('takes what needs locking or shutting for what is unlocked or open', () =>
  expectAnswers({
    'what needs locking': /^Back Door Lock is unlocked/,
    'does the office window need shutting': /^Yes\. Office Window is open/,
  }));
