export const link = '';
