/** Downloads one of the site's own files. `what` begins the message if that fails. */
export async function fetchAsset(what: string, address: string | URL): Promise<Blob> {
  const offline = (): never => {
    throw new Error(`${what} could not be downloaded; check your connection, and try again`);
  };
  const response = await fetch(address).catch(offline);
  if (!response.ok) {
    throw new Error(
      `${what} could not be downloaded, as the server answered ${response.status}; try again, or reload the page`,
    );
  }
  return response.blob().catch(offline);
}
