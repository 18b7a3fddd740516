// Clears the visit that record.js keeps, for a member who has paused, or removed or erased views.

try {
	localStorage.removeItem( 'footpath-' + mw.config.get( 'wgWikiID' ) );
} catch ( e ) {}
