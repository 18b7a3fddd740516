// Puts a link to Special:Reply beside each of DiscussionTools' reply links, also after it has
// redrawn the page.
mw.hook( 'wikipage.content' ).add( ( $content ) => {
	const parts = 'h2[id], h2 .mw-headline, .ext-discussiontools-init-replylink-buttons';
	let topic = null;
	Array.from( $content[ 0 ].querySelectorAll( parts ) ).forEach( ( part ) => {
		const comment = part.dataset.mwThreadId;
		if ( !part.matches( '.ext-discussiontools-init-replylink-buttons' ) ) {
			topic = part.id;
		} else if ( topic && comment && !part.querySelector( '.footpath-comment-reply' ) ) {
			const link = document.createElement( 'a' );
			link.className = 'footpath-comment-reply';
			link.href = mw.util.getUrl( 'Special:Reply', { page: mw.config.get( 'wgPageName' ), topic, comment } );
			link.textContent = mw.msg( 'footpath-comment-reply' );
			part.append( link );
		}
	} );
} );
