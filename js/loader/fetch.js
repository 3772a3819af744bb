// HttpClient's requests. Lists of strings hold names and values by turns.

const createExchange = () => ({ controller: new AbortController(), reader: null });

const abortExchange = (exchange) => exchange.controller.abort();

const pairs = (list) => Array.from({ length: list.length / 2 }, (_, index) => list.slice(2 * index, 2 * index + 2));

async function sendRequest(exchange, url, settings, headers, body) {
  const { signal } = exchange.controller;
  const response = await fetch(url, { ...Object.fromEntries(pairs(settings)), headers: pairs(headers), body, signal });
  exchange.reader = response.body?.getReader();
  const head = [String(response.status), response.statusText, response.redirected ? response.url : null];
  return head.concat(...response.headers);
}

const readResponse = async (exchange) => (await exchange.reader?.read())?.value;
