/*!
 * Sends a decision about a suggested category without leaving the page.
 */

const api = new mw.Api( {
	parameters: { errorformat: 'html', errorsuselocal: true, uselang: mw.config.get( 'wgUserLanguage' ) }
} );

function takeOver( form ) {
	const news = form.querySelector( '.footpath-filing-news' );
	const choices = form.querySelector( '.footpath-filing-choices' );

	function finish( failed ) {
		form.removeAttribute( 'aria-busy' );
		news.classList.toggle( 'footpath-filing-error', failed );
		// The button that had the focus may be gone.
		news.focus( { preventScroll: true } );
	}

	form.addEventListener( 'click', ( event ) => {
		const button = event.target.closest( 'button' );
		if ( !button ) {
			return;
		}
		event.preventDefault();
		if ( form.hasAttribute( 'aria-busy' ) ) {
			return;
		}
		form.setAttribute( 'aria-busy', 'true' );
		api.postWithToken( 'csrf', {
			action: 'footpathfile',
			pageid: form.elements.pageid.value,
			decision: button.name,
			categories: button.value,
			misfiled: new FormData( form ).get( 'misfiled' ) || ''
		} ).then( ( answer ) => {
			news.innerHTML = answer.footpathfile.news;
			choices.innerHTML = answer.footpathfile.choices;
			finish( false );
		}, ( code, answer ) => {
			news.replaceChildren( ...api.getErrorMessage( answer ).toArray() );
			if ( code === 'footpath-filing-stale' ) {
				choices.replaceChildren();
			}
			finish( true );
		} );
	} );
}

Array.from( document.querySelectorAll( 'form.footpath-filing' ) ).forEach( takeOver );
