export const leases = '';
