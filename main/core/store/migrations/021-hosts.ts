export const hosts = '';
