<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Threads;

use ErrorPageError;
use MediaWiki\Extension\Footpath\Pseudonyms\PostForm;
use MediaWiki\Status\Status;
use MediaWiki\Title\Title;

/** What the forms for a comment, a reply and a promotion share. */
abstract class ThreadForm extends PostForm {

	/** A page that the member may not read is refused in the same words as one that is missing. */
	protected function requestedPage(): Title {
		$page = Title::newFromText( $this->getRequest()->getText( 'page' ) )?->createFragmentTarget( '' );
		if ( !$page?->exists() || !$page->canHaveTalkPage()
			|| !$this->getAuthority()->authorizeRead( 'read', $page )
		) {
			throw $this->refusal( 'footpath-comment-no-page' );
		}
		$this->getOutput()->addBacklinkSubtitle( $page );
		$this->getOutput()->addModuleStyles( [ 'ext.footpath.threads', 'mediawiki.codex.messagebox.styles' ] );
		return $page;
	}

	protected function requestedTopic( SectionLookup $sections ): Topic {
		$talk = $this->requestedPage();
		return ( $talk->isTalkPage() ? $sections->topic( $talk, $this->getRequest()->getText( 'topic' ) ) : null )
			?? throw $this->refusal( 'footpath-topic-missing' );
	}

	protected function refusal( string $key ): ErrorPageError {
		return new ErrorPageError( $this->getDescription(), $key );
	}

	/** @return array For a required field of text */
	protected static function textField( string $type, string $label ): array {
		return [
			'type' => $type,
			'label-message' => $label,
			'required' => true,
			'filter-callback' => static fn ( $text ) => trim( $text ?? '' ),
		] + ( $type === 'textarea' ? [ 'rows' => 7 ] : [ 'maxlength' => 200 ] );
	}

	protected function leaveFor( Title $page ): Status {
		$this->getOutput()->redirect( $page->getFullURL(), '303' );
		return Status::newGood();
	}

	/** The edit reports a block, and knows whether it covers the page. */
	public function requiresUnblock(): bool {
		return false;
	}

	public function isListed(): bool {
		return false;
	}
}
